// What only a look-up needs. The executable holds it as an asset, outside its start-up snapshot.
export { EnvHttpProxyAgent, fetch } from 'undici';
export { visitElements } from '../word/xml.ts';
