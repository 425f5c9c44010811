id: G4
title: { en: Tone and strength of claims, zh: 语气与论断分寸 }
purpose:
  en: Match the confidence of each sentence to its evidence, in one steady voice.
  zh: 让每句话的肯定程度与证据相称，并统一全文语气。
needs: { any: [F3, F2] }
creates: [compliance/tone_normalization.md]
gates: [Q2]
instructions: |
  Establish what the design allows the paper to say, and then read for sentences that say more or less. More: "proves",
  causal verbs on correlations, "significant" meaning large, "a trend towards significance", self-praise, and a sample
  spoken of as everyone. Less: stacked hedges on a well-supported result. One hedge, placed on the uncertain part, is
  enough.

  Mark scorn for earlier work, labels that the people described would not accept, and shifts of person, tense or
  formality where co-authors' text meets. Follow the field's conventions and the author's prevailing habit; a plain
  style from a second-language writer is not a fault.

  Propose the least change that mends each sentence. Set apart the edits that alter what is claimed, since the author
  must decide those.
shape: |
  Five or so conventions for this manuscript; a table of place, present wording, proposal and reason, with changes of
  substance first.
review:
  - Each proposal brings the sentence closer to its evidence, upwards or downwards.
  - Numbers, citations and technical terms are left intact.
