// A service's loop: write each record, parse it, and write a reply.

#include <iostream>
#include <json/json.h>
#include <memory>

int
main ()
{
  Json::Value all;
  std::cin >> all;
  Json::StreamWriterBuilder writer;
  writer["indentation"] = "";
  const std::unique_ptr<Json::CharReader> reader (
      Json::CharReaderBuilder ().newCharReader ());
  for (const Json::Value &record : *all.begin ())
    {
      const std::string wire = Json::writeString (writer, record);
      std::string errors;
      Json::Value request, reply;
      reader->parse (wire.data (), wire.data () + wire.size (), &request,
                     &errors);
      reply["who"] = request["name"].asString ();
      reply["fields"] = request.size ();
      std::cout << Json::writeString (writer, reply) << '\n';
    }
}
