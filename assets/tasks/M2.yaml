id: M2
title: { en: Chapter map, zh: 章节架构 }
purpose:
  en: Give each chapter a job in one continuous argument.
  zh: 让每一章在贯穿全文的论证中各司其职。
needs: { all: [M1] }
creates: [dissertation/chapter_map.md]
gates: [Q1, Q3]
instructions: |
  Write the thesis of the whole work in a paragraph. For each chapter say what the reader knows on entering, what the
  chapter establishes, and why the next one needs it. A chapter that could be removed unnoticed should be merged or
  become an appendix.

  Follow the structure that the regulations and discipline expect. Make the literature chapter arrive at the questions,
  and the final discussion say what the studies show together that none shows alone. Give each definition, theory and
  shared method one home, to prevent repetition. In a thesis by publication, plan the linking text, the statement of the
  student's share in co-authored papers, and permissions. Map existing drafts onto the structure, and suggest writing
  first where the material is ready.
shape: |
  The thesis paragraph; for each chapter its title, claim or question, sections, material, word budget, state and file
  name; a grid of research questions against chapters.
review:
  - Each research question is raised, investigated and answered in named chapters.
  - Chapters do not duplicate each other, and their budgets fit the limit.
