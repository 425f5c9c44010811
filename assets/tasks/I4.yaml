id: I4
title: { en: Reproducibility audit, zh: 可复现性审查 }
purpose:
  en: Check whether a stranger could regenerate your results from your files.
  zh: 检查他人能否仅凭你的文件重新得到研究结果。
needs: { any: [I1, I2, I3, I7] }
creates: [code/reproducibility_audit.md]
gates: [Q4]
instructions: |
  Act as a journal's data editor with a new computer and no way to ask the author. Start from each table, figure and
  in-text number, and trace it back through an output file and a script to raw data. Note every break: a manual step, an
  intermediate file that nothing creates, a notebook that depends on the order of its cells, a number typed in.

  Look for absolute paths, unpinned packages, unseeded or parallel randomness, live downloads, licensed software, and
  data with no stated means of access. Compare saved outputs with the manuscript.

  Reading code can show that reproduction will fail, but not that it will succeed. Keep what you inspected apart from
  what a log shows was run, and finish with the steps for a trial from a fresh copy.
shape: |
  A verdict with its basis; a table of result, output, script, input and status; obstacles in order of severity with
  file and line; the steps for a clean rerun.
review:
  - Every main result is traced or listed as untraceable.
  - The word "reproduced" is used only where a log of a clean run supports it.
