# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash disable=SC2034

BUILD_PACKAGES=(g++ cmake ninja-build libboost-dev libeigen3-dev libxsimd-dev nlohmann-json3-dev
    libhowardhinnant-date-dev zlib1g-dev libsqlite3-dev gnuplot-nox fonts-dejavu-core)
ONNX_PACKAGES=(libonnx-dev libprotobuf-dev)
MEASURE_PACKAGES=("${ONNX_PACKAGES[@]}" libturbojpeg0-dev libpng-dev libexif-dev libzstd-dev
    libopencv-imgproc-dev)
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

# Finds or installs ONNX Runtime for the build in this folder: Debian has it from 13 on, and
# conda-forge for any system.
need_onnxruntime() {
    local tool
    [[ ${SEW_ONNXRUNTIME-} || -e $1/onnxruntime/lib/libonnxruntime.so ]] && return
    grep -qs '^SEW_ORT_LIBRARY:FILEPATH=/' "$1/CMakeCache.txt" && [[ -e $1/bin/sew-measure ]] && return
    if [[ $(apt-cache policy libonnxruntime-dev 2>/dev/null) == *"Candidate: "[0-9]* ]]; then
        need_packages libonnxruntime-dev
        return
    fi
    tool=$(type -P micromamba mamba conda | head -n 1) || true
    [[ $tool ]] || fail "this system has no package of ONNX Runtime; install micromamba or conda," \
        "or unpack one of its releases and set SEW_ONNXRUNTIME to that folder"
    echo "sew: installing ONNX Runtime from conda-forge in $1/onnxruntime" >&2
    "$tool" create -y -q -p "$1/onnxruntime" --override-channels -c conda-forge \
        'onnxruntime-cpp[version=">=1.20",build="*cpu"]' </dev/null >/dev/null ||
        fail "$tool could not install onnxruntime-cpp"
}
