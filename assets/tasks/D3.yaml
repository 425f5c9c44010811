id: D3
title: { en: De-identification plan, zh: 去标识化方案 }
purpose:
  en: Plan how to keep participants from being recognised in data and quotations.
  zh: 规划如何避免参与者在数据和引文中被识别出来。
needs: { all: [C4] }
creates: [compliance/deidentification_plan.md]
gates: [Q4]
instructions: |
  Work from the codebook and instruments. Do not open identifiable records for this task, since whatever you read goes
  to the model's provider.

  Sort fields into direct identifiers, indirect ones that identify in combination (age, place, job, dates, a rare
  condition), and sensitive values. Remember free text, voices, faces, file names and embedded metadata. Ask who might
  try to recognise someone and what they already know; in a small organisation that is a colleague.

  Give each field a treatment, such as removal, a random code, banding, top-coding, date shifting or paraphrase, and its
  cost to the analysis. A hash of a name or phone number can be reversed by guessing. Set a smallest group size for
  release and a way to test it. Data with a surviving key are pseudonymised, not anonymous: say who holds the key and
  when it is destroyed.
shape: |
  A table of field, risk and treatment for the working copy and the shared copy; rules for transcripts and quotations;
  key custody; checks before release; the remaining risk and the access level it calls for.
review:
  - Combinations of fields and free text are dealt with, as well as names.
  - The plan holds no real identifier and does not claim that data are already safe.
