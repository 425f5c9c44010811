/** What the sidecar must know about the host that started it. Each host's adapter declares its own. */
export interface HostCapabilities {
  /** It loads skills from disk. Otherwise the sidecar offers them as MCP prompts. */
  loadsSkills: boolean;
  /** It shows the model a result's `structuredContent`. Otherwise every result is repeated as text. */
  readsStructuredContent: boolean;
  /** It may drop the image of a result that has `structuredContent`, so a result with a picture has none. */
  dropsImageBesideStructured?: boolean;
  /** It starts the sidecar in the folder that the user works in. Otherwise there is no default project. */
  startsInProject: boolean;
}

/** For a client that names no host, or one that this version does not know. */
export const DEFAULT_CAPABILITIES: HostCapabilities = {
  loadsSkills: false,
  readsStructuredContent: false,
  startsInProject: true,
};

/** How Codex introduces itself. It counts a repeated result against its limit, and an exported repository names no host. */
export const CODEX_CLIENT_NAME = 'codex-mcp-client';
