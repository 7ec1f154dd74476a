// Tests start simulations without waiting, so all code that is fetched on demand is there beforehand.
import { library } from '../../nodes';
import { fetchCode } from '../../src/sdk/on-demand';

await fetchCode(library);
