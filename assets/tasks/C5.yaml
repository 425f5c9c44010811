id: C5
title: { en: Preregistration, zh: 预注册 }
purpose:
  en: Turn the design and analysis plan into a registration, and record it once you have filed it.
  zh: 把研究设计与分析计划整理成预注册文本，并在你提交后记录注册信息。
needs: { all: [C1, C3] }
creates: [preregistration.md]
gates: [Q1, Q3, Q4]
instructions: |
  A preregistration lets a reader see which decisions came before the data. Its worth lies in being specific and
  truthfully dated. Only the researcher can file it, and until they do it is a draft.
shape: |
  Text under the registry's own headings, ready to paste, below a status line (draft, or registered with identifier and
  date) and above a table for later deviations.
review:
  - Hypotheses, outcomes and models agree with the design and the analysis plan.
  - The status, and the account of what data had been seen, rest on the researcher's own word.
steps:
  - id: draft
    title: { en: Draft the registration, zh: 起草预注册 }
    outputs: [preregistration.md]
    instructions: |
      Pick the form that fits: OSF or AsPredicted for most studies, a secondary-data or qualitative template where apt,
      and a WHO-recognised registry such as ChiCTR or ClinicalTrials.gov for a clinical trial, before anyone is
      enrolled. Carry over hypotheses, conditions, measures, sample size, stopping rule, exclusions, models and
      inference criteria. Close each loophole with a number or an if-then rule. Where the two source plans conflict, put
      the choice to the researcher. State what data exist and who has seen them.
  - id: record
    title: { en: Record the registration, zh: 记录注册信息 }
    outputs: [preregistration.md]
    waitsFor:
      en: File the registration, write its identifier and date at the top of preregistration.md, then say that you are ready.
      zh: 请提交预注册，把注册号和日期写在 preregistration.md 开头，然后告知可以继续。
    instructions: |
      Set the status line from the identifier and date that the researcher supplied, and add a sentence for the methods
      section. Leave the registered wording alone; later changes go in the table of deviations. If there is no
      identifier, keep the status as draft.
