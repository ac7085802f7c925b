# Copy this to the top of a workspace, and commit the tarball from `npm pack` as vendor/tiltyard.tgz.
verify:
  # The full image has the C compiler that exact limits and confinement need; the slim one does not.
  image: node:lts
  before_script:
    - npm install --global --ignore-scripts ./vendor/tiltyard.tgz
  script:
    - tiltyard verify --format junit --format markdown --out reports
  artifacts:
    when: always
    paths:
      - reports/
    reports:
      junit: reports/*.xml
