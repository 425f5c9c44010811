id: J1
title: { en: Find formulaic prose, zh: 查找套话与空泛表达 }
purpose:
  en: Mark passages that are vague, padded or mechanical. This is not an AI detector.
  zh: 标出空泛、冗余或机械的段落；这不是 AI 检测。
needs: { any: [F3, F2] }
creates: [proofread/ai_detection_report.md]
gates: [Q3]
instructions: |
  Read for sentences that could sit unchanged in any paper: openings about a fast-changing world, announcements of
  importance, "studies show" with no study, lists of three made for rhythm, connectives that join nothing, and closing
  lines that repeat the paragraph. Notice runs of paragraphs built to one pattern, and leftovers from a chat or a
  template.

  For each, say what the reader loses and what particular fact or step of reasoning belongs there, or that the sentence
  can simply go. Leave alone the conventional phrasing of methods and the repetition of defined terms. Point out two
  passages where the author's own voice is at its best, as a model for revising.

  Style cannot show who or what wrote a text. Give no probability of AI authorship and no advice on passing a detector,
  even if asked.
shape: |
  A note that this is a report on style; the recurring habits; a table of place, passage, cost to the reader and remedy,
  worst first; the passages to emulate.
review:
  - Each flagged passage is quoted exactly and has a fault that a reader would feel.
  - The report makes no claim about authorship or detection scores.
