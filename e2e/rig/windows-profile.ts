import fs from 'node:fs';
import path from 'node:path';
import { type Scratch, scratch, writeFiles } from './scratch.ts';

/** A scratch Windows profile with a Chinese name. Nothing names the data folder, so Qiongli chooses it. */
export function windowsProfile(): Scratch {
  const place = scratch();
  // The temporary folder may have a short name, such as RUNNER~1.
  const home = writeFiles(path.join(fs.realpathSync.native(place.root), '张 三'), {});
  const folder = (name: string) => writeFiles(path.join(home, name), {});
  const env = {
    USERPROFILE: home,
    LOCALAPPDATA: folder('AppData/Local'),
    APPDATA: folder('AppData/Roaming'),
    TEMP: folder('AppData/Local/Temp'),
    // Codex asks Windows for the profile, which would be the real one.
    CODEX_HOME: folder('.codex'),
  };
  return {
    ...place,
    home,
    env,
    project: folder('Documents/我的 论文'),
    data: path.join(home, '.local/share/qiongli'),
    machine: Object.assign(place.machine, { home, env }),
  };
}
