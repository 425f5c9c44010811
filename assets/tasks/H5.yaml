id: H5
title: { en: Journal fit, zh: 选刊建议 }
purpose:
  en: Rank journals for the paper as it now stands.
  zh: 根据论文的实际情况，为候选期刊排序。
needs: { all: [F3, F4] }
creates: [submission/journal_fit.md]
gates: [Q3]
instructions: |
  Profile the finished paper by the claims that survived the evidence map: its subject, article type, design, breadth of
  interest and length. Gather the authors' constraints, such as a graduation date, an institutional list, an open-access
  mandate or a budget.

  Take candidates from the brief, from the journals that the paper cites most, and from any aims-and-scope pages in the
  project. For each, write the sentence with which its editor would reject the paper unread, and judge how well the
  manuscript answers it. Estimate the rework in length, framing and data sharing.

  Order them as a sequence, one submission at a time, so that a rejection costs little rewriting. Give no odds of
  acceptance. Have the researcher confirm scope, fees and indexing on the journal's own site, and screen unfamiliar
  titles with Think. Check. Submit., DOAJ and any warning list that their institution uses.
shape: |
  The paper's profile; an ambitious, a well-matched and a safer choice, each with evidence, likely objection and changes
  needed; the order to try; what remains unverified.
review:
  - The ranking reflects the evidence that the paper has and the authors' stated constraints.
  - Journal policies and metrics are sourced and dated, or marked unverified.
