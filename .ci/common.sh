# What the scripts of this folder share.

step() { printf '\n== [%4d s] %s\n' "$SECONDS" "$*"; "$@"; }

# Installs Debian packages. Scripts that run side by side take turns.
apt_install() {
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    step flock .ci/common.sh "${as_root[@]}" sh -c 'apt-get update -qq &&
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@"' - "$@"
}
