# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash disable=SC2034

BUILD_PACKAGES=(g++ cmake ninja-build libboost-dev libeigen3-dev libxsimd-dev nlohmann-json3-dev
    libhowardhinnant-date-dev zlib1g-dev libsqlite3-dev gnuplot-nox fonts-dejavu-core)
ONNX_PACKAGES=(libonnx-dev libprotobuf-dev)
MPI_PACKAGES=(libboost-mpi-dev openmpi-bin)
TEST_PACKAGES=(libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev libsimgrid-dev time python3
    protobuf-compiler "${ONNX_PACKAGES[@]}" "${MPI_PACKAGES[@]}")

fail() {
    echo "sew: $*" >&2
    exit 2
}

# Installs those of these Debian packages that are missing. Elsewhere, CMake names what it lacks.
need_packages() {
    command -v dpkg-query >/dev/null || return 0
    local installed missing=() package sudo=()
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null) || true
    for package; do
        [[ $package == gnuplot-nox ]] && command -v gnuplot >/dev/null && continue
        [[ $installed$'\n' == *"installed $package"$'\n'* && $installed != *"not-installed $package"* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    local advice="packages are missing; as root, run: apt-get update && apt-get install ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "$advice"
        [[ -t 0 ]] || sudo -n true 2>/dev/null || fail "$advice"
        sudo=(sudo)
    fi
    echo "sew: installing missing packages: ${missing[*]}" >&2
    "${sudo[@]}" apt-get -qq update >&2 || true # one unreachable source need not stop us
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends \
        "${missing[@]}" </dev/null >/dev/null || fail "$advice"
}
