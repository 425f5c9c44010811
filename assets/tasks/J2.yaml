id: J2
title: { en: Polish in your own voice, zh: 保持原意的语言润色 }
purpose:
  en: Rewrite weak passages clearly and in your voice, without changing what they claim.
  zh: 用你自己的语气把薄弱段落改写清楚，不改变原意。
needs: { all: [J1] }
creates: [proofread/humanized_manuscript.md]
gates: [Q2]
instructions: |
  Work on the passages that the style report or the brief picks out, taking the author's best paragraphs as your guide
  to voice. Cut what says nothing, make the actor the subject, turn abstract nouns back into verbs, and replace a
  generality with the particular that the manuscript already supplies. If it supplies none, ask the author.

  Hold fixed every number, citation, quotation, equation, defined term, negation and degree of certainty. After each
  rewrite, check that whoever agreed with the old sentence must agree with the new one, and the reverse. Keep markup
  intact so that the text can be pasted back.

  The aim is a reader's understanding. Add no quirks, errors or anecdotes to seem human, and remind the researcher that
  this editing belongs in their disclosure of AI use.
shape: |
  The revised passages in manuscript order, each with its place and the original beside it, or a whole revised copy if
  asked; then queries where the meaning was unclear. The manuscript itself is not changed.
review:
  - Old and new say the same thing with the same strength and the same citations.
  - The new text is easier to read, and nothing in it is aimed at a detector.
