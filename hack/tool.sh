#!/usr/bin/env bash
# Prints the path of a development tool, installing it first if need be.
#
#   hack/tool.sh kube-apiserver|kubectl|etcd|golangci-lint|controller-gen|traefik|postgres
#   hack/tool.sh helm|goreleaser|syft|actionlint
#
# Tools live in $REFGATE_TOOLS, by default refgate/ in the user's cache
# directory, keyed by version so that every clone shares them.
set -euo pipefail

kubernetes_version=1.34.3
golangci_lint_version=2.12.2
goreleaser_version=2.11.2
syft_version=1.44.0
actionlint_version=1.7.12
controller_gen_version=0.23.0
setup_envtest_version=0.25.3
traefik_version=3.7.1
postgresql_version=17
helm_version=4.2.0

hack=$(cd "$(dirname "$0")" && pwd)
cache=${REFGATE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/refgate}
tool=${1:-}

have() { command -v "$1" >/dev/null; }

# Each installer below leaves its programs in $work/bin.

# from_conda PACKAGE=VERSION PROGRAM
# These programs are statically linked, so they work outside their environment.
from_conda() {
	micromamba create --yes --quiet --prefix "$work/$2" --override-channels --channel conda-forge "$1"
	cp "$work/$2/bin/$2" "$work/bin/"
}

# From an empty directory, so that no surrounding module has a say.
from_go() { (cd "$work" && GOBIN=$work/bin go install "$1"); }

# from_conda_or_go CONDA_PACKAGE GO_PACKAGE VERSION
from_conda_or_go() {
	if have micromamba; then
		from_conda "$1=$3" "$tool"
	else
		from_go "$2@v$3"
	fi
}

install_kubernetes() {
	if have micromamba; then
		from_conda "kubernetes-server=$kubernetes_version" kube-apiserver
		from_conda "kubernetes-client=$kubernetes_version" kubectl
		return
	fi
	local assets
	from_go "sigs.k8s.io/controller-runtime/tools/setup-envtest@v$setup_envtest_version"
	# Not every patch release has an envtest archive.
	assets=$("$work/bin/setup-envtest" use "${kubernetes_version%.*}.x" --bin-dir "$work/envtest" --print path)
	cp "$assets/kube-apiserver" "$assets/kubectl" "$work/bin/"
}

install_etcd() { go build -C "$hack/etcd" -o "$work/bin/etcd" go.etcd.io/etcd/server/v3; }

install_controller_gen() { from_go "sigs.k8s.io/controller-tools/cmd/controller-gen@v$controller_gen_version"; }

install_golangci_lint() { from_conda_or_go golangci-lint github.com/golangci/golangci-lint/v2/cmd/golangci-lint "$golangci_lint_version"; }

install_helm() { from_conda_or_go kubernetes-helm helm.sh/helm/v4/cmd/helm "$helm_version"; }

install_goreleaser() { from_conda_or_go goreleaser github.com/goreleaser/goreleaser/v2 "$goreleaser_version"; }

install_syft() { from_conda_or_go syft github.com/anchore/syft/cmd/syft "$syft_version"; }

install_actionlint() { from_conda_or_go actionlint github.com/rhysd/actionlint/cmd/actionlint "$actionlint_version"; }

# Only the benchmark uses Traefik, and does without it.
install_traefik() {
	if ! have micromamba; then
		echo "Traefik comes from conda-forge, which takes micromamba."
		exit 1
	fi
	from_conda "traefik=$traefik_version" traefik
}

# PostgreSQL works only in the environment that it was installed into, so that stays, and the tool is a link.
install_postgresql() {
	if ! have micromamba; then
		echo "PostgreSQL is missing. Install Debian's package postgresql, or micromamba to get it from conda-forge."
		exit 1
	fi
	rm -rf "$dir/environment" # What an interrupted run left.
	micromamba create --yes --quiet --prefix "$dir/environment" --override-channels --channel conda-forge "postgresql=$postgresql_version"
	ln -s "$dir/environment/bin/postgres" "$work/bin/postgres"
}

# debian_postgres prints the newest server that Debian's packages have installed, or nothing.
debian_postgres() {
	local program
	for program in /usr/lib/postgresql/*/bin/postgres; do
		if [[ -x $program ]]; then echo "$program"; fi
	done | sort -V | tail -n 1
}

# provide KEY INSTALLER prints the tool's path under $cache/KEY. Programs get
# there by rename, so a concurrent or interrupted run never sees half of one;
# the lock only spares concurrent runs from doing the same work.
provide() {
	local dir=$cache/$1
	if [[ ! -x $dir/$tool ]]; then
		mkdir -p "$dir"
		exec 9>"$dir/.lock"
		if have flock; then flock 9; fi
	fi
	if [[ ! -x $dir/$tool ]]; then
		echo "Installing $1 into $cache" >&2
		work=$(mktemp -d "$dir/.install.XXXXXX")
		trap 'chmod -R u+w "$work" && rm -rf "$work"' EXIT
		mkdir "$work/bin"
		"$2" >&2
		mv -f "$work"/bin/* "$dir/"
	fi
	echo "$dir/$tool"
}

case $tool in
kube-apiserver | kubectl | etcd)
	if [[ -n ${KUBEBUILDER_ASSETS:-} && -x $KUBEBUILDER_ASSETS/$tool ]]; then
		echo "$(cd "$KUBEBUILDER_ASSETS" && pwd)/$tool"
	elif [[ $tool == etcd ]]; then
		provide "etcd-$(sed -n 's|.*go.etcd.io/etcd/server/v3 v\([^ ]*\).*|\1|p' "$hack/etcd/go.mod")" install_etcd
	else
		provide "kubernetes-$kubernetes_version" install_kubernetes
	fi
	;;
golangci-lint) provide "golangci-lint-$golangci_lint_version" install_golangci_lint ;;
goreleaser) provide "goreleaser-$goreleaser_version" install_goreleaser ;;
syft) provide "syft-$syft_version" install_syft ;;
actionlint) provide "actionlint-$actionlint_version" install_actionlint ;;
controller-gen) provide "controller-gen-$controller_gen_version" install_controller_gen ;;
helm) provide "helm-$helm_version" install_helm ;;
traefik) provide "traefik-$traefik_version" install_traefik ;;
postgres)
	# Root runs PostgreSQL as the user nobody, who cannot enter root's home.
	if [[ $EUID == 0 ]]; then cache=${REFGATE_TOOLS:-/var/cache/refgate}; fi
	packaged=$(debian_postgres)
	if [[ -n $packaged ]]; then
		echo "$packaged"
	else
		provide "postgresql-$postgresql_version" install_postgresql
	fi
	;;
*)
	echo "usage: $0 kube-apiserver|kubectl|etcd|golangci-lint|controller-gen|traefik|postgres" >&2
	echo "       $0 helm|goreleaser|syft|actionlint" >&2
	exit 2
	;;
esac
