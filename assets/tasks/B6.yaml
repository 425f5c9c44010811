id: B6
title: { en: Literature map, zh: 文献图谱 }
purpose:
  en: Group the literature into schools and debates, and place your study among them.
  zh: 把文献归为不同流派与争论，并标出你的研究所处的位置。
needs: { any: [B2, B1] }
creates: [literature/literature_map.md]
gates: [Q2]
instructions: |
  Choose an organising principle that explains why authors disagree, such as the mechanism they assume, their level of
  analysis or what they accept as evidence. Shared keywords rarely do. Form three to six clusters with a rule for
  membership, and leave a paper as a bridge or an outlier when it does not fit.

  For each cluster give its central claim, typical method, best evidence and blind spot, and how it has moved over time.
  Draw "builds on" or "disputes" between works only where one says so of the other; mark a contrast that is your own.
  Then cross two dimensions in a table to show where work is dense and where it is thin. This is a reading of a
  collection, so report no citation counts or network statistics.
shape: |
  The principle and the collection; a profile of each cluster with its citation keys; a Mermaid diagram; the
  cross-table; a paragraph on where this project stands.
review:
  - Every paper considered is placed, and meets its cluster's rule.
  - Lines of influence are documented and run forwards in time.
