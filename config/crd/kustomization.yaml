# The files in bases are generated from pkg/apis by hack/generate.sh.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - bases/configuration.konghq.com_ingressclassparameterses.yaml
  - bases/configuration.konghq.com_kongclusterplugins.yaml
  - bases/configuration.konghq.com_kongconsumers.yaml
  - bases/configuration.konghq.com_kongplugins.yaml
  - bases/configuration.konghq.com_kongupstreampolicies.yaml
  - bases/configuration.konghq.com_kongvaults.yaml
