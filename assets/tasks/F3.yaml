id: F3
title: { en: Full draft, zh: 论文全文初稿 }
purpose:
  en: Draft the whole paper from your outline, sources and actual results.
  zh: 根据提纲、文献和真实结果写出论文全文初稿。
needs: { all: [F1] }
creates: [manuscript/manuscript.md]
revises:
  [
    manuscript/discussion.md,
    manuscript/discussion_story_spine.md,
    manuscript/results_interpretation.md,
    manuscript/effect_interpretation.md,
  ]
gates: [Q1, Q2, Q3]
addsReferences: true
instructions: |
  Take stock of the outline, the design, the analysis output and any existing text. What the researcher has already
  written stays unless the brief asks otherwise; write around it in the same markup and voice.

  Draft methods and results first. Methods say what was done, in enough detail to repeat; a plan is no proof that it was
  carried out. Results follow the order of the questions, giving estimates with intervals and denominators, null
  findings included, and exploratory analyses named as such. Every number comes from an output file or the researcher's
  text. Where one is missing, leave a visible bracketed note of what is needed.

  Before the discussion, work out what each result shows, what else could explain it, and how large it is in units that
  a practitioner would recognise. The discussion then answers the question, sets the answer beside earlier work, and
  says which way each limitation could bias it. Write the introduction next, promising only what the paper delivers, and
  the abstract last.
shape: |
  The complete manuscript, discussion included, and no other file. Only if the brief asks for working notes, add
  results_interpretation.md (each finding and its rival readings), effect_interpretation.md (practical size) and
  discussion_story_spine.md (the discussion's argument in six sentences). Write discussion.md only if a separate or
  alternative discussion is wanted.
review:
  - Each number can be found in a source, and is the same in abstract, text and tables.
  - Causal and general wording goes no further than the design and sample.
  - Missing results and procedures are visibly marked, not written over.
  - The researcher's existing text and citations survive.
