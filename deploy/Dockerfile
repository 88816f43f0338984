# A static report behind nginx. Put the report's files in deploy/site, then:
#   docker build --tag surety-report deploy
FROM nginx:stable-alpine
COPY nginx.conf /etc/nginx/nginx.conf
COPY --chown=nginx:nginx site /srv/surety/site
RUN chown nginx:nginx /srv/surety
USER nginx
EXPOSE 8080
ENTRYPOINT ["nginx", "-p", "/srv/surety", "-e", "stderr", "-c", "/etc/nginx/nginx.conf"]
