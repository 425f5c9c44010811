id: C4
title: { en: Data management plan, zh: 数据管理计划 }
purpose:
  en: Plan how data will be obtained, protected, documented and shared.
  zh: 规划数据的获取、保护、记录与共享。
needs: { all: [C1] }
creates: [data_management_plan.md]
revises: [design/dataset_plan.md]
gates: [Q4]
instructions: |
  Use the funder's or institution's template if there is one in the project. Follow each dataset through its life: who
  collects or licenses it, its format and size, where it is kept, who can open it, how it is backed up and versioned,
  and when it is archived or destroyed. Raw data stay read-only, and identifiers live apart from responses.

  Mark personal and sensitive data, and every transfer across a border or to a third party, which includes transcription
  services and AI assistants such as this one. Name the law likely to apply, such as GDPR or PIPL, as a question for the
  data protection office.

  Make FAIR concrete with a repository, an identifier, a codebook, open formats and a licence. Sharing must stay within
  the consent and the provider's terms; where data cannot be open, say what can. For existing data, check that coverage,
  variables and linkage keys really meet the design.
shape: |
  One file, the plan. It gives a responsible role, a time and any cost for each commitment. A table in it has a row for
  each dataset, with source, unit, period, key variables, access terms, lead time and a fallback. Write another file
  only if the brief asks for it, or to keep one that exists up to date.
review:
  - Every kind of data in the design is covered, recordings and consent forms included.
  - Promises to share agree with consent and licences.
  - Storage services and retention periods come from a source or are left as questions.
