/** What every host's plugin manifest says. */
export function buildPluginManifest(version: string): object {
  return {
    name: 'qiongli',
    version,
    description: 'Evidence-checked academic research, from question to submission',
    author: { name: 'Qiongli maintainers' },
  };
}
