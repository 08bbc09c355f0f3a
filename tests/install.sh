# Installs what is missing: Debian's packages with apt, and all else under the target folder.
# Sourced by tests/run and tests/bench, from the root of the repository.

target="${CARGO_TARGET_DIR:-$PWD/target}"

# Each argument is PROGRAM:PACKAGE, where PROGRAM is a name on the path or a pattern of paths.
need_packages() {
    local missing=() each
    for each in "$@"; do
        command -v "${each%:*}" >/dev/null || compgen -G "${each%:*}" >/dev/null || missing+=("${each#*:}")
    done
    ((${#missing[@]})) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "Install your system's equivalent of these Debian packages first: ${missing[*]}" >&2
        return 1
    fi
    local root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || root=(sudo "${root[@]}")
    "${root[@]}" apt-get update -qq >&2
    "${root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

need_servers() {
    local nats=/usr/sbin/nats-server postgres='/usr/lib/postgresql/*/bin/initdb'
    ! command -v nats-server >/dev/null || nats=nats-server
    ! command -v initdb >/dev/null || postgres=initdb
    need_packages "$postgres:postgresql" "$nats:nats-server" python3:python3 npm:npm
}

# A virtualenv in the folder $1, with the requirements in the files after it.
need_python() {
    local folder=$1 wanted
    shift
    wanted=$(cat "$@")
    [[ -f $folder/installed && $(<"$folder/installed") == "$wanted" ]] && return
    python3 -c 'import ensurepip' 2>/dev/null || need_packages /nowhere:python3-venv
    python3 -m venv --clear "$folder"
    "$folder/bin/pip" install --quiet "${@/#/-r}" >&2
    echo "$wanted" >"$folder/installed"
}

need_page_checkers() {
    local npm=(npm install --silent --no-save --no-package-lock --prefix tests/pages) version
    "${npm[@]}"
    compgen -G 'tests/pages/node_modules/@oxlint/binding-*' >/dev/null && return
    # npm leaves out oxlint's binary under Debian 12's Node.js 18, where it runs all the same.
    version=$(node -p 'require("./tests/pages/package.json").devDependencies.oxlint')
    "${npm[@]}" "@oxlint/binding-linux-$(node -p process.arch)-gnu@$version"
}
