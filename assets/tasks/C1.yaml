id: C1
title: { en: Study design, zh: 研究设计 }
purpose:
  en: Choose a design that can answer the question with the means you have.
  zh: 在现有条件下，选择能够回答研究问题的设计。
needs: { all: [A1] }
creates: [study_design.md]
revises: [design/method-diagnostic-report.md, design/validity-threat-matrix.md]
gates: [Q1, Q4]
instructions: |
  Name the target before the method: the quantity to estimate (population, contrast, outcome, time), or the experience
  or process to understand. Describe the ideal study, then the best one that the researcher can really run, and what is
  lost between them.

  For an experiment, settle the unit of randomisation, concealment, blinding and control condition. For an observational
  causal question, describe the trial being emulated, draw the assumed causal graph, and state what identifies the
  effect. For qualitative work, settle the tradition, case selection, access and the researcher's position. For mixed
  methods, say where the strands meet.

  Specify recruitment, measures and timing. Justify the sample by the smallest effect worth finding or the precision
  needed, allowing for clustering and dropout, or by information power in qualitative work. Show the inputs and formula,
  and leave anything beyond simple arithmetic to a script. Pilot effect sizes are too noisy to plan on.

  Then imagine that the study has failed, ask why, and mend the design where you can.
shape: |
  One file, study_design.md: a plan that a colleague could carry out. One section compares it with the best alternative
  and lists its assumptions. A table gives each threat (internal, construct, statistical, external; or credibility and
  transferability), how it arises here, the safeguard and the risk that remains. Write another file only if the brief
  asks for it, or to keep one that exists up to date.
review:
  - The design supports the kind of claim that the question asks for.
  - The units of sampling, assignment and analysis are stated and compatible.
  - Each sample-size input has a source or is marked as an assumption.
  - The threats belong to this study and are not a textbook list.
