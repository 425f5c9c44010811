id: J4
title: { en: Final proofread, zh: 终稿校对 }
purpose:
  en: Catch the last errors of language, notation and cross-reference.
  zh: 找出语言、符号和交叉引用中最后残留的错误。
needs: { all: [J3] }
creates: [proofread/proofread_checklist.md]
gates: [Q3]
instructions: |
  Proofread the version that will be submitted, and correct errors only; the time for rephrasing has passed. Make
  separate passes for grammar and spelling; for consistency of hyphens, capitals and abbreviations defined at first use;
  for units, decimals and statistical notation (no p = 0.000); for the numbering and mention of figures, tables and
  equations; and for citations against the reference list. In Chinese text check full-width punctuation and the forms of
  numbers and units.

  Read the title, author block, headings, captions and footnotes with special care, as everyone skips them. Search for
  leftover comments, TODOs and bracketed requests. Where usage varies, follow the journal, or else the author's
  majority. Query a doubtful number and do not correct it. List what only the typeset pages can show.
shape: |
  A checklist in reading order, each line with place, exact text and correction; queries for the author; a short style
  sheet; checks to make on the final PDF.
review:
  - Each listed error can be found by searching for the quoted text, and its correction is right.
  - Captions and references were covered, and no correction changes the meaning.
