// Package manual checks the Markdown files without a cluster: their links, and the YAML that they copy from examples/.
// TestGuideForApplicationTeams in test/e2e runs the guide's commands.
package manual
