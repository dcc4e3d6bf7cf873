<version>${project.version}</version>
