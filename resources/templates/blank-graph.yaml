title: New graph
pools:
  workers: {core: 4}
graphs:
  main:
    pool: workers
    nodes:
      a: {do: [io: 100ms]}
tasks:
  request:
    - graph: main
load:
  user: {run: request}
