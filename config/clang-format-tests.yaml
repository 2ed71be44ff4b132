# An expected remark must stay on the line that it concerns.
BasedOnStyle: InheritParentConfig
ColumnLimit: 130
ReflowComments: false
