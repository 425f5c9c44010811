# A suggested order of tasks for each kind of paper. Each task comes after what it needs.
- id: empirical
  title: { en: Empirical study, zh: 实证研究 }
  path: [A1, B2, A2, A1_5, C1, C3, C4, D1, C5, I3, I1, F1, F3, F4, G1, H3, H1]
- id: qualitative
  title: { en: Qualitative study, zh: 质性研究 }
  path: [A1, B2, A2, A3, C1, C2, C3, C4, D1, D3, F1, F3, F4, G1, H3, H1]
- id: systematic-review
  title: { en: Systematic review, zh: 系统综述 }
  path: [A1, B1, E1, E2, E3, E3_5, E4, A2, F1, F3, G2, H3, H1]
- id: methods
  title: { en: Methods paper, zh: 方法学论文 }
  path: [A1, B2, A2, I5, I6, I7, I8, I4, F1, F5, F3, H3, I9, H1]
- id: theory
  title: { en: Theory paper, zh: 理论论文 }
  path: [A1, B2, B6, A4, A3, A1_5, A2, F1, H4, F3, F4, H3, H1]
- id: coursework
  title: { en: Coursework, zh: 课程作业 }
  path: [L1, L2, L3, L4, L5, L6, L7]
- id: dissertation
  title: { en: Dissertation, zh: 学位论文 }
  path: [M1, M5, M2, M3, M4, M6, M7]
