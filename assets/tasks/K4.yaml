id: K4
title: { en: Beamer slides, zh: 制作 Beamer 幻灯片 }
purpose:
  en: Build the planned slides in LaTeX Beamer.
  zh: 用 LaTeX Beamer 制作设计好的幻灯片。
needs: { all: [K2] }
creates: [presentation/beamer/]
revises: [presentation/slides.bib]
gates: [Q2]
instructions: |
  Write one frame for each specified slide, at aspectratio=169, in the institution's template if supplied or a plain
  standard theme without navigation symbols. For Chinese use ctexbeamer and XeLaTeX. Copy the manuscript's macros so
  that notation matches, and load only packages that ship with TeX Live.

  Escape %, &, _ and # in text, mark frames with verbatim content as fragile, and put speaker notes in \note. Size
  graphics against \textheight as well as \linewidth, with paths relative to the deck, and use a framed placeholder for
  a missing figure so that the file still compiles. Split a crowded frame instead of shrinking it. Load the project's
  own bibliography, and copy entries into slides.bib only if the brief wants a deck that stands alone. Put backup frames
  after \appendix.
shape: |
  presentation/beamer/slides.tex, headed by a comment with the latexmk command and a reminder to compile it and look for
  overfull frames.
review:
  - Environments and braces balance, and each macro, graphic and citation key resolves.
  - The frames carry the specified headlines and values, at a size that can be read.
