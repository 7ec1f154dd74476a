declare module 'regl/dist/regl.min.js' {
  import createRegl from 'regl';
  export default createRegl;
}
