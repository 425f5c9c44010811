import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { version } from '../../src-core/assets.ts';
import type { Machine } from '../../src-core/machine.ts';
import { recordActivation } from '../../src-core/store/activations.ts';
import { openStore } from '../../src-core/store/store.ts';
import { listProjects } from '../project/projects.ts';

/**
 * Serves MCP on stdio. A projection sets QIONGLI_HOST and QIONGLI_INSTALL_ID; QIONGLI_PROBE marks
 * Qiongli's own health check, which never counts as a host.
 */
export async function serve(machine: Machine): Promise<void> {
  const { QIONGLI_HOST: host, QIONGLI_INSTALL_ID: installId, QIONGLI_PROBE: probe } = machine.env;
  const server = new Server({ name: 'qiongli', version }, { capabilities: { tools: {} } });
  server.oninitialized = () => {
    if (host && installId && !probe) recordActivation(openStore(machine), host, installId);
  };
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: [{ name: 'status', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } }],
  }));
  server.setRequestHandler(CallToolRequestSchema, () => {
    const projects = listProjects(openStore(machine)).map(({ id, name }) => ({ projectId: id, name }));
    return { content: [], structuredContent: { version, projects, runs: [] } };
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(0));
  process.stdin.on('end', () => process.exit(0));
  await server.connect(new StdioServerTransport());
}
