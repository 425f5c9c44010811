id: D1
title: { en: Ethics application, zh: 伦理审查材料 }
purpose:
  en: Draft an ethics application, an information sheet and a consent form.
  zh: 起草伦理审查申请、研究告知书和知情同意书。
needs: { all: [C1, C4] }
creates: [ethics_irb.md]
gates: [Q3]
instructions: |
  Walk through the study as a participant meets it, from first contact to the deletion of their data. At each point ask
  what could harm them, physically, emotionally, socially, legally or at work, how likely that is, and what will be
  done. Include bystanders and the research team. Payment is not a benefit of the research.

  Look hard at dependence (the researcher's own students, patients or staff), children and others who cannot consent
  alone, deception and debriefing, online data that people thought private, and disclosures that would force a breach of
  confidence. For animals, address replacement, reduction and refinement.

  Write participant documents for a reader of about twelve. Say until when withdrawal is possible. Do not promise
  anonymity where a key or a recording exists. Ask separately for consent to record, quote and share. Use the
  committee's form if supplied. The committee decides on approval or exemption, and recruitment waits for it.
shape: |
  A lay summary; participants and recruitment; procedures; a table of risks and safeguards; consent process; data
  protection; then the invitation, information sheet, consent form and any debrief. Contacts and reference numbers are
  left for the researcher.
review:
  - What participants are told matches the design and the data management plan.
  - Someone who depends on the researcher could refuse without cost.
  - Nothing implies that approval or exemption has been granted.
