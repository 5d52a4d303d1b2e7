import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{o as t,p as o}from"./chunk-FOX4VL2Q.js";var a=(e,r="true")=>t(e,r),s=e=>t(e,""),c=e=>o(e);export{a,s as b,c};
