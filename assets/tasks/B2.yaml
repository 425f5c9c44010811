id: B2
title: { en: Read key papers, zh: 文献精读 }
purpose:
  en: Read the papers you have closely, and compare what they found.
  zh: 精读手头的文献，并比较它们的发现。
needs: { all: [A1] }
creates: [literature/paper_reading_summary.md]
revises: [literature/paper_reading_matrix.md, notes/, bibliography.bib, retrieval_manifest.csv]
gates: [Q2]
instructions: |
  Read the papers named in the brief, or else the ten or so in the project that bear most on the question, and say how
  you chose. Go past the abstract: methods and tables often say less than it does.

  For each paper record the question, design, sample, measures, main results with their size and uncertainty, and the
  limits its authors admit. Keep three voices apart: what they found, what they make of it, and what you think. A
  finding that they merely cite belongs to the cited work. Note how the paper bears on this project, and one or two
  passages worth quoting, with pages if it has them.

  Then read across the papers. Where they disagree, look for the cause in population, measure or design. Notice papers
  that share a dataset, since they are not separate confirmations. Keep existing citation keys, and add a bibliography
  entry only from details printed in the paper.
shape: |
  One file, paper_reading_summary.md: the comparison, arranged by idea; a table with a row a paper (design, sample,
  finding, main weakness, relevance); short notes on each paper; and what to read next. Write another file only if the
  brief asks for it, or to keep one that exists up to date. Separate notes are notes/<citation key>.md, and
  retrieval_manifest.csv has `record_id` (from search_results.csv, or else empty), `citation_key`, `title`, `file` and
  `access` (`full-text`, `abstract-only` or `missing`).
review:
  - Numbers and directions of effect in the notes match the papers.
  - A paper seen only as an abstract is labelled so wherever it is used.
  - The summary compares the papers, and does not pass for a systematic search.
