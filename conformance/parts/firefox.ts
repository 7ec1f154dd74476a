import { findProgram, type Browser } from '../browsers/launch';
import { checkBrowser } from '../browsers/visit';
import type { Part } from '../check';

/** Firefox reports nothing, looks for no update, and can find no host by name. */
const QUIET = {
  'app.update.disabledForTesting': true,
  'app.normandy.enabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'toolkit.telemetry.enabled': false,
};

const findFirefox = (): string | undefined => findProgram('FIREFOX_PATH', 'firefox-esr', 'firefox');
const findDriver = (): string | undefined => findProgram('GECKODRIVER_PATH', 'geckodriver');

export const FIREFOX: Browser = {
  name: 'firefox',
  savesUnasked: true,
  missing() {
    if (!findFirefox()) return "Firefox was not found. Install Debian's firefox-esr, or set FIREFOX_PATH.";
    if (!findDriver()) return "geckodriver was not found. Install conda-forge's geckodriver, or set GECKODRIVER_PATH.";
    return undefined;
  },
  driver: (port) => [findDriver()!, '--host=127.0.0.1', `--port=${port}`],
  capabilities: ({ hasWebGl, home }) => ({
    browserName: 'firefox',
    'moz:firefoxOptions': {
      binary: findFirefox(),
      prefs: {
        ...QUIET,
        'webgl.disabled': !hasWebGl,
        'browser.download.folderList': 2,
        'browser.download.dir': home,
        'browser.download.alwaysOpenPanel': false,
      },
    },
  }),
};

export default { needsFolder: false, check: () => checkBrowser(FIREFOX) } satisfies Part;
