#!/usr/bin/env bash
# Solves every connected graph on 11 vertices, in 100 shards, as a Slurm job array:
#
#   sbatch --array=0-99 graphs.sbatch 11 100
#   quarry report graphs-*.log --out graphs.html
#
# Submit it again to go on with shards that were killed, as in --array=1,3.
#SBATCH --job-name=quarry
#SBATCH --cpus-per-task=1
#SBATCH --requeue
set -euo pipefail

# Slurm counts only the tasks of this submission. So unless the number of shards is given, it
# comes from an earlier log, or else from an array that runs from 0 without a gap.
shards=${2:-$(head -qn 1 graphs-*.log 2>/dev/null | sed -n '1s/.*"shard":\[[0-9]*,\([0-9]*\)\].*/\1/p' || true)}
if [ -z "$shards" ]; then
  shards=$SLURM_ARRAY_TASK_COUNT
  if [ "${SLURM_ARRAY_TASK_MAX:-$((shards - 1))}" != $((shards - 1)) ]; then
    echo "give the number of shards after the number of vertices" >&2
    exit 2
  fi
fi

nauty-geng -qc "$1" | quarry solve - \
  --shard "$SLURM_ARRAY_TASK_ID/$shards" --jobs "$SLURM_CPUS_PER_TASK" \
  --log "graphs-$SLURM_ARRAY_TASK_ID.log" --resume
