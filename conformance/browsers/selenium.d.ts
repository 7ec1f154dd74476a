declare module 'selenium-webdriver/net/portprober.js' {
  export function findFreePort(host: string): Promise<number>;
}

declare module 'selenium-webdriver/http/util.js' {
  export function waitForServer(address: string, milliseconds: number): Promise<unknown>;
}
