id: K3
title: { en: Slidev slides, zh: 制作 Slidev 幻灯片 }
purpose:
  en: Build the planned slides as a Slidev deck.
  zh: 把设计好的幻灯片制作成 Slidev 演示文稿。
needs: { all: [K2] }
creates: [presentation/slidev/]
revises: [presentation/slides.bib]
gates: [Q2]
instructions: |
  Write slides.md from the deck specification. Open with YAML headmatter, and separate slides by a line of three hyphens
  with blank lines around it. Stay with the default theme and built-in layouts such as two-cols. Put speaker notes in an
  HTML comment at the end of each slide, mathematics between dollar signs, and v-click only where order aids
  understanding.

  Slidev does not read BibTeX by itself, so write short author-year credits on the slides and the full references on a
  last slide. Write slides.bib only if the brief asks for it. Images belong in public/; you cannot copy them, so list
  which files go there, and show a labelled box for any not yet made. Escape text that Vue would take for a tag or a
  double-brace expression. Avoid web fonts and remote images, as the room may be offline.
shape: |
  presentation/slidev/ holds slides.md, and a package.json with dev and export scripts and no guessed version numbers.
  Your summary says how to install, present and export a PDF, and that the deck has not been previewed.
review:
  - Slides, numbers and notes follow the specification.
  - Separators and front matter are well formed, and each image is present or listed.
