/** Hosts that run on someone else's machine. Qiongli cannot observe them, so they have no adapter and no state. */
export const remoteSurfaces = [
  { id: 'codex-cloud', name: 'Codex Cloud' },
  { id: 'claude-code-web', name: 'Claude Code on the web' },
] as const;
