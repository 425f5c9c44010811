import { _electron, type ElectronApplication } from 'playwright';
import { repository } from './bundle.ts';
import { provideElectron } from './setup/electron.ts';

export interface Launch {
  /** The whole environment, with a display. */
  env: Record<string, string>;
  /** A packaged app's executable. Without it, the development runtime runs `entry`. */
  packaged?: string;
  entry?: string;
  args?: string[];
}

export function appCommand({ packaged, entry = repository, args = [] }: Omit<Launch, 'env'>): [string, string[]] {
  const { executable, switches } = provideElectron();
  return [packaged ?? executable, [...switches, '--disable-gpu', ...(packaged ? [] : [entry]), ...args]];
}

/** The real app under Playwright, for the tests, the benchmark and the screenshots. */
export function launchApp(launch: Launch): Promise<ElectronApplication> {
  const [executablePath, args] = appCommand(launch);
  // Playwright would otherwise pin the light theme.
  return _electron.launch({ executablePath, args, env: launch.env, colorScheme: null, timeout: 120_000 });
}
