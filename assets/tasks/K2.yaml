id: K2
title: { en: Slide by slide, zh: 幻灯片结构设计 }
purpose:
  en: Give each slide one message and the evidence to show for it.
  zh: 为每张幻灯片确定一个要点及其证据。
needs: { all: [K1] }
creates: [presentation/slide_deck_spec.md]
gates: [Q2]
instructions: |
  Turn the talk plan into about one slide a minute. Head each with a full-sentence assertion, and support it with
  something to look at: a plot, a diagram, a quotation or one equation with its terms labelled. What the speaker will
  say goes in the notes and not on the slide.

  Say how each figure from the paper must change for a room: fewer panels, larger labels, the key contrast highlighted,
  and axes explained before data appear. Reduce a regression table to the estimates that matter, with their intervals.
  Keep one colour for one group throughout, and credit borrowed material on the slide where it appears. End on the
  conclusions, which stay up during questions, and put backup slides after them.
shape: |
  For each slide: number, headline, visual and its source file, on-screen words, speaker notes, citation and seconds.
  Then the backup slides, and the visuals still to be made.
review:
  - The headlines alone tell the talk's story within its time.
  - Each visual exists or is listed as needed, and would show what its headline asserts.
