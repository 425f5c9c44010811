id: F7
title: { en: Revise a passage, zh: 修改一段文字 }
purpose:
  en: Make one small change to your manuscript, such as mending a sentence or adding a citation.
  zh: 对稿件做一处小改动，例如修改一句话或补一条引用。
revises: [manuscript/manuscript.md]
addsReferences: true
instructions: |
  Make the change that the brief asks for, as edits, and no other. Keep the author's voice, terms and citation commands.
shape: |
  The manuscript with that passage changed.
review:
  - The change is the one asked for.
  - The rest is untouched.
