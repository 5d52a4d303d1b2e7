// Killing a run, and what `list` then says.

export const list = async (world) => JSON.parse((await world.cli(['list', '--json']).done).stdout);

export const states = async (world) => (await list(world)).map(({ state }) => state);

export async function kill(run) {
  run.child.kill('SIGKILL');
  await run.done;
}
