id: E5
title: { en: Integrated synthesis, zh: 定量与质性证据整合 }
purpose:
  en: Bring quantitative and qualitative findings together into one answer.
  zh: 把定量与质性发现整合为对研究问题的回答。
needs: { any: [B1, E3] }
creates: [synthesis/thematic_codebook.md]
revises: [synthesis/qualitative_data_dictionary.md, synthesis.md]
gates: [Q2, Q3]
instructions: |
  Say first what counts as data: participants' words, authors' interpretations or numerical results, and keep them
  distinguishable. Code the findings of each study, gather codes into descriptive themes, and only then build analytical
  themes that answer the review question. A theme is a statement ("monitoring is felt as distrust"), not a heading
  ("monitoring"). Seek out the study that does not fit, and let it alter the theme. How often something is mentioned is
  no measure of its importance.

  Where there are quantitative results too, set the two side by side and mark agreement, added explanation, conflict and
  silence. Explain conflicts by context or method where the studies allow, and label the rest as conjecture. Check
  whether a theme survives without the weakest studies. Build on an existing synthesis.md and leave its pooled figures
  as they are. Report along ENTREQ.
shape: |
  synthesis.md gives each finding with its supporting and contrary studies, and a joint display for mixed evidence.
  Where there are qualitative data, the codebook describes each source, its context and what was coded, then gives each
  code's definition, limits, a real excerpt and its theme. Write another file only if the brief asks for it, or to keep
  one that exists up to date.
review:
  - Each theme can be followed back through codes to passages in named studies.
  - The synthesis says something that no single study does, without hiding contrary cases.
