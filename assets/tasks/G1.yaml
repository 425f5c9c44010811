id: G1
title: { en: Reporting checklist, zh: 报告规范核查 }
purpose:
  en: Check the manuscript against the reporting guideline for its design.
  zh: 按照与研究设计对应的报告规范核查稿件。
needs: { any: [F3, F2] }
creates: [reporting_checklist.md]
gates: [Q3]
instructions: |
  Identify the design from the methods, whatever the title calls it, and choose the guideline: CONSORT for randomised
  trials (the 2025 edition has 30 items, and that of 2010 has 25), STROBE for cohort, case-control and cross-sectional
  studies (22 items), COREQ for interviews and focus groups (32 items), SRQR for other qualitative work, STARD for
  diagnostic accuracy, TRIPOD+AI for prediction models, ARRIVE for animals, CHEERS for economic evaluation, SPIRIT for a
  trial protocol, PRISMA for a review, or APA JARS. Note any extension, such as for cluster trials. If none applies, say
  so and use the venue's own list.

  Use the official checklist if it is in the project. Otherwise work by topic, quote no item's wording or number from
  memory, name the edition you have in mind, and tell the researcher to transfer the answers to the official form from
  the EQUATOR Network.

  An item is reported only if a reader could say what was done: "participants were randomised" does not report how the
  sequence was made or concealed. This checks reporting, not quality. If something was not done, the remedy is to say
  so.
shape: |
  The guideline and why; the omissions that matter most; a table of item, status (reported, partly, missing, not
  applicable), section with a short quotation, and the information to add.
review:
  - The guideline fits the design, and none of its topics is passed over.
  - Each reported item has a location, and each inapplicable one a reason.
