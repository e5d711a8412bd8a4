package cli

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

const (
	// kubectlPluginFile is the file that kubectl looks for on the PATH when it is given kubectlPluginCommand.
	kubectlPluginFile    = "kubectl-refgate"
	kubectlPluginCommand = "kubectl refgate"
)

// isKubectlPlugin reports whether the program was started under the plugin's name.
// Windows adds an extension, and ignores case.
func isKubectlPlugin(program string) bool {
	name := strings.ToLower(filepath.Base(program))
	return strings.TrimSuffix(name, ".exe") == kubectlPluginFile
}

// newKubectlRoot returns a root command that shows help. It cannot run the controller, because someone
// who types `kubectl refgate` to see what it does must not start one against their current context.
func newKubectlRoot() *cobra.Command {
	return &cobra.Command{
		Use:   kubectlPluginFile,
		Short: "See what Refgate makes of your Kubernetes objects",
		Long: "See what Refgate, an ingress controller for Kong Gateway, makes of your Kubernetes objects.\n" +
			"These commands only read. To run the controller, start this program under the name refgate.",
		Annotations: map[string]string{cobra.CommandDisplayNameAnnotation: kubectlPluginCommand},
		// A shell asks kubectl to complete this command, so it would never use a script of ours.
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
}

// rewriteExamplesForKubectl makes the subcommands' examples work for someone who has only the plugin.
func rewriteExamplesForKubectl(root *cobra.Command) {
	for _, cmd := range root.Commands() {
		cmd.Example = strings.ReplaceAll(cmd.Example, "refgate "+cmd.Name(), cmd.CommandPath())
	}
}
