id: B4
title: { en: Related work section, zh: 撰写文献综述章节 }
purpose:
  en: Write a cited related-work section in your manuscript, from papers you have.
  zh: 依据你手头的文献，在稿件中写出带引用的文献综述章节。
needs: { any: [B2, B1] }
revises: [manuscript/manuscript.md]
gates: [Q2]
addsReferences: true
instructions: |
  Read the manuscript first, including any files it pulls in, to learn its claim, voice and citation commands. Then read
  the papers: list_files gives each PDF's citation key, and search finds the relevant ones in a large library. Reading
  notes help you find a passage, but cite from the paper.

  Arrange the section as an argument in three or four strands that lead to this paper's question. Open each paragraph
  with a point about the literature, support it with particular studies, include those that cut against it, and say what
  remains open. Avoid a parade of one-paper summaries, and long strings of citations behind a vague sentence. Give the
  closest competitor a fair account and say exactly how this paper differs.

  Cite only what you read; a title is no evidence of a finding. Report an entry with no text as a gap. For a useful
  paper with no entry, add one from its first page.
  Put the section where the manuscript leaves room for it, in the included file if there
  is one, or else after the introduction. If the other sections have files of their own, add a new .tex file and the
  line that pulls it in. Edit nothing else.
lookUps: >-
  Search for close work that the project lacks. Prefer a paper's own text, and give the researcher the open-access link
  of any that you cite from its abstract.
  To add an entry, submit the bibliography's path with papers: [its key], and Qiongli writes it from the record.
shape: |
  One section, 600 to 1,000 words unless the brief says otherwise, and shorter if the sources are few. It uses the
  manuscript's own markup, heading level and citation form, such as \citep{key} in LaTeX or [@key] in Markdown, and
  needs no new package.
review:
  - Each cited paper says what its sentence attributes to it, at that strength.
  - Every citation key is in the bibliography, and the markup is valid for the file.
  - The section leads to this paper's question and leaves the rest of the manuscript untouched.
