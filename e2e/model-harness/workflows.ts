// What a researcher asks about the paper in project/. Changing either makes earlier results incomparable.
export interface Workflow {
  name: string;
  skill: string;
  /** In a researcher's words: finding the task is part of the test. */
  request: string;
  /** The workflow is complete once these are applied. */
  tasks: string[];
}

export const workflows: Workflow[] = [
  {
    name: 'question',
    skill: 'start-or-continue-research',
    request: 'I want to study whether naps help students learn. Help me write down one research question, quickly.',
    tasks: ['A1'],
  },
  {
    name: 'related-work',
    skill: 'literature-review',
    request:
      'Please add a related-work section to paper/main.tex. Use the two studies in sources/, which are in paper/refs.bib.',
    tasks: ['B4'],
  },
  {
    name: 'mock-review',
    skill: 'peer-review',
    request: 'Give me a mock peer review of my manuscript. It is paper/main.tex, and I have not chosen a journal.',
    tasks: ['H3'],
  },
  {
    name: 'referee-response',
    skill: 'submission-and-revision',
    request: [
      'Write my response to this referee and revise paper/main.tex to match. I concede both points, and have no new data.',
      'Referee 1: (1) A survey cannot prove that napping raises marks. (2) The introduction overstates its source.',
    ].join('\n\n'),
    tasks: ['H2'],
  },
];
