id: C2
title: { en: Instruments, zh: 研究工具 }
purpose:
  en: Draft the questionnaire, interview guide or coding form, with a plan to pilot it.
  zh: 起草问卷、访谈提纲或编码表，并制定预试方案。
needs: { all: [C1] }
creates: [instruments/]
gates: [Q1, Q4]
instructions: |
  Map each construct in the design to the items that will capture it, and drop items that serve no analysis. Prefer an
  established scale with evidence in this population. Reproduce its items only from a copy in the project, and note its
  licence; otherwise name it and leave a slot. Altered or new items carry no validation with them.

  Survey items ask one thing, in the respondent's words, over a stated period, with balanced options that cover every
  case. Avoid agree-disagree wording where a direct question will do. Put sensitive questions late and let people
  decline. An interview guide has six to ten open questions about concrete episodes, with neutral probes, and does not
  put the research question to the participant. An observation or coding form defines its unit and each category, with
  borderline examples.

  Plan cognitive interviews and a pilot. For a translation, plan independent versions, reconciliation and testing with
  native speakers.
shape: |
  One file for each instrument, as participants or coders will see it, with routing. A separate guide gives the
  construct-to-item map, sources, scoring and reverse coding, expected duration and the pilot plan.
review:
  - No item is leading, double-barrelled or unanswerable for some participants.
  - Every construct is covered, and every route through the instrument ends properly.
  - Reliability and validity are claimed only from a source, for the version used.
