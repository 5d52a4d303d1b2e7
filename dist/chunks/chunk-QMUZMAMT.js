import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var e=t=>t.toLowerCase().replace(/\[bot\]$/,"");function n({login:t},{allowBots:o,allowBotUsers:i}){return[...i,...o?["github-actions"]:[]].map(e).includes(e(t))}export{n as a};
