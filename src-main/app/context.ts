import path from 'node:path';
import { app, nativeTheme } from 'electron';
import type { Language } from '../../src-core/errors.ts';
import { log } from '../../src-core/log.ts';
import { thisMachine } from '../../src-core/machine.ts';
import { readSettings, Settings } from '../../src-core/store/settings.ts';
import type { Installer } from '../install/installer.ts';
import { readHostStatuses, verifyHosts, type StatusReport } from '../install/status.ts';
import { Verifications } from '../install/verifications.ts';
import { DeskWorker } from './desk-worker.ts';
import { LiveStore } from './live-store.ts';
import { setMenu } from './menu.ts';
import { Supervisor } from './supervisor.ts';
import { announceChange } from './window.ts';

/** What the handlers work with, for as long as the app runs. */
export class AppContext {
  readonly installer: Installer;
  readonly store: LiveStore;
  readonly sidecar: Supervisor;
  readonly desk: DeskWorker;
  language: Language = 'en';
  readonly #verifications = new Verifications();

  constructor() {
    const name = process.platform === 'win32' ? 'qiongli.exe' : 'qiongli';
    const executable = path.join(app.isPackaged ? process.resourcesPath : path.dirname(__dirname), 'bin', name);
    this.installer = { machine: { ...thisMachine(), parser: [executable, 'parse'] }, executable };
    this.store = new LiveStore(this.installer.machine);
    this.desk = new DeskWorker(executable);
    this.sidecar = new Supervisor(executable, () => {
      const { health } = this.sidecar;
      if (health.state === 'stopped') log(this.installer.machine, 'app-sidecar-stopped', { error: health.problem });
      announceChange();
    });
  }

  readHostStatuses(): StatusReport {
    return readHostStatuses(this.installer, { language: this.language, verifications: this.#verifications });
  }

  /** Reports on one host or all. All are verified either way, because they share the program and the database. */
  async verifyHosts(only?: string): Promise<StatusReport> {
    const report = await verifyHosts(this.installer, { language: this.language, verifications: this.#verifications });
    announceChange();
    return { ...report, hosts: report.hosts.filter(({ id }) => !only || id === only) };
  }

  /** The app must open on a damaged database, because that is where it gets repaired. */
  followSettings(): void {
    const { language, theme } = this.store.attempt(readSettings) ?? Settings.parse({});
    const ofSystem = app.getPreferredSystemLanguages()[0]?.startsWith('zh') ? 'zh' : 'en';
    this.language = language === 'system' ? ofSystem : language;
    nativeTheme.themeSource = theme;
    setMenu(this.language);
  }
}
