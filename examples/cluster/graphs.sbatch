#!/usr/bin/env bash
# Solves every connected graph on some vertices, as a Slurm job array:
#
#   sbatch --array=0-99 graphs.sbatch 11
#   quarry report graphs-*.log --out graphs.html
#
# Submit it again to go on with shards that were killed. Finished ones cost only the reading.
#SBATCH --job-name=quarry
#SBATCH --cpus-per-task=1
#SBATCH --requeue
set -euo pipefail

nauty-geng -qc "$1" | quarry solve - \
  --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --jobs "$SLURM_CPUS_PER_TASK" \
  --log "graphs-$SLURM_ARRAY_TASK_ID.log" --resume
