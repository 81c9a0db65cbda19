#!/usr/bin/env bash
#SBATCH --job-name=sew-sweep
#SBATCH --ntasks=64
#SBATCH --time=02:00:00
#
# From the checkout, on a file system that all nodes share: sbatch examples/sweep.slurm
# Build first, with Open MPI and Boost.MPI installed: ./sew --version
# If the time runs out, submit it again; finished runs are kept.

mpirun build/bin/sew sweep --vary=users=1..16 --vary=controller=predictive,fixed:2 --runs=20 \
    --timeLimit=1h --out=results/cluster -- --wifi=80211ax --duration=10s
