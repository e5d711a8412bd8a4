findings:
  - 'KongVault reserved (broken): the prefix "env" must be two or more lower-case letters, digits and inner "-", start with a letter, and not be "env"; the vault is left out'
  - 'KongVault second (broken): the prefix "my-env" is already that of KongVault first; the vault is left out'
config:
  _format_version: "3.0"
  vaults:
    - id: 9d5e44aa-7c78-5c22-be6e-4a481ce4aa1c
      name: env
      description: Variables
      prefix: my-env
      config:
        prefix: APP_
      tags: ['k8s-name:first', 'k8s-kind:KongVault', 'k8s-uid:e0390007-b879-5ca5-a815-55b8e24b6eb8', 'k8s-group:configuration.konghq.com', 'k8s-version:v1alpha1']
