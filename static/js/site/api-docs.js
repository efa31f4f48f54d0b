/** Starts Swagger UI on the API's page. */

const host = /** @type {HTMLElement} */ (document.getElementById("swagger-ui"));
const { schema, csrf } = host.dataset;

/** @type {(options: object) => void} */
const swaggerUi = Reflect.get(window, "SwaggerUIBundle");

swaggerUi({
  domNode: host,
  url: schema,
  docExpansion: "none",
  defaultModelsExpandDepth: -1,
  /** @param {{headers: Record<string, string | undefined>}} request */
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = csrf;
    return request;
  },
});

export {};
