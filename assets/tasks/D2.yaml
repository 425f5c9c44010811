id: D2
title: { en: Ethics statements, zh: 伦理声明 }
purpose:
  en: Add accurate statements on approval and consent to the manuscript.
  zh: 在稿件中加入准确的伦理批准与知情同意声明。
needs: { any: [C1, D1] }
revises: [manuscript/manuscript.md]
gates: [Q3]
addsReferences: true
instructions: |
  Look for the approval letter or the researcher's own account. An application shows only what was asked for. State the
  committee's full name, the reference and date, and whether it approved, exempted or waived; then who consented, how,
  and whether that covers publishing quotations or images. Add assent and guardians' consent for children, the terms of
  access for secondary data, or the licence and welfare standard for animals.

  Mention the Declaration of Helsinki only if the researcher affirms it and it applies. Put a bracketed question in
  place of any fact you lack. If the work seems to have needed approval and had none, tell the researcher plainly and do
  not word around it.

  Place the text in the methods or declarations, as the manuscript's layout suggests, masking the institution if review
  is anonymous.
shape: |
  Three to six sentences in the manuscript's own markup, replacing any earlier ethics statement and changing nothing
  else.
review:
  - Each approval, waiver and consent is backed by a document or the brief.
  - The statement covers every sample in the paper and agrees with the methods.
